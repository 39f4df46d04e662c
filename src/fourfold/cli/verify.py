"""`fourfold verify`: checks a proof with the plain rules."""

import os
from typing import Annotated

import typer

from fourfold.cli.terminal.options import JsonOption, is_file_name
from fourfold.cli.terminal.output import say, say_json
from fourfold.cli.terminal.proofs import checked, claim, facts
from fourfold.proofs import ProofError, read_proof, shipped_proof


def verify(
    name: Annotated[
        str,
        typer.Argument(
            metavar="PROOF", help="A proof file, or a game whose proof is shipped, such as spider."
        ),
    ],
    every_reply: Annotated[
        bool,
        typer.Option("--every-reply", help="Also play the replies that ignore a threat (slow)."),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Check a proof: replay its strategy against every defence, with no search."""
    try:
        proof = read_proof(os.path.expanduser(name)) if is_file_name(name) else shipped_proof(name)
        verified = checked(proof, every_reply)
    except ProofError as error:
        raise ProofError(f"{name}: {error}") from None
    if as_json:
        say_json({"verified": True, **facts(proof, verified)})
    else:
        say(f"Verified: {claim(proof, verified)}")
