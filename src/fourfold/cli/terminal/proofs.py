"""Checking a proof while showing progress, and saying what it shows."""

from fourfold.cli.terminal.progress import status_line
from fourfold.proofs import Proof, Verified, verify


def checked(proof: Proof, every_reply: bool = False) -> Verified:
    total = proof.size
    with status_line() as show:
        return verify(
            proof,
            every_reply=every_reply,
            progress=lambda done: show(f"checked {done:,} of {total:,} entries"),
        )


def claim(proof: Proof, verified: Verified) -> str:
    game = proof.game
    where = f"{game.rules} from {game.start}" if game.start else game.rules
    where += f" after {game.notation}" if game.moves else ""
    plies = "1 ply" if verified.plies == 1 else f"{verified.plies} plies"
    if proof.winner:
        shown = f"{proof.winner} wins {where} within {plies}, against every defence."
    elif len(proof.holds) > 1:
        shown = f"{where} is a draw: neither side can be made to lose."
    else:
        shown = f"{next(iter(proof.holds))} cannot be made to lose {where}."
    counts = f"Entries used: {verified.entries:,}. Positions replayed: {verified.positions:,}."
    return f"{shown}\n{counts}"


def facts(proof: Proof, verified: Verified) -> dict[str, object]:
    game = {"rules": proof.game.rules, "moves": list(proof.game.moves)}
    if proof.game.start:
        game["start"] = proof.game.start
    if proof.holds:
        game["cannot_lose"] = sorted(map(str, proof.holds))
    return {**game, "winner": proof.winner and str(proof.winner), **verified._asdict()}
