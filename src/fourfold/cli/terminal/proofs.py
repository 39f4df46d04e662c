"""Checking a proof while showing progress, and saying what it shows."""

from fourfold.cli.terminal.progress import status_line
from fourfold.proofs import Proof, Verified, verify


def checked(proof: Proof, every_reply: bool = False) -> Verified:
    total = len(proof.entries)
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
    return (
        f"{proof.winner} wins {where} within {plies}, against every defence.\n"
        f"Entries used: {verified.entries:,}. Positions replayed: {verified.positions:,}."
    )


def facts(proof: Proof, verified: Verified) -> dict[str, object]:
    game = {"rules": proof.game.rules, "moves": list(proof.game.moves)}
    if proof.game.start:
        game["start"] = proof.game.start
    return {**game, "winner": str(proof.winner), **verified._asdict()}
