"""Strategies as files, and their checking by the plain rules: no search, and no Numba."""

from fourfold.proofs.files import read_proof, shipped_proof, shipped_proofs, write_proof
from fourfold.proofs.proof import Entry, Proof, ProofError
from fourfold.proofs.replay import Verified, verify

__all__ = [
    "Entry",
    "Proof",
    "ProofError",
    "Verified",
    "read_proof",
    "shipped_proof",
    "shipped_proofs",
    "verify",
    "write_proof",
]
