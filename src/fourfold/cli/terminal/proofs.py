"""Checking a proof with a progress bar, and saying what it shows."""

from fourfold.proofs import Proof, Verified, verify


def checked(proof: Proof, every_reply: bool = False) -> Verified:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Checking", total=len(proof.entries))
        return verify(
            proof, every_reply=every_reply, progress=lambda done: bar.update(task, completed=done)
        )


def claim(proof: Proof, verified: Verified) -> str:
    game = proof.game
    where = f"{game.rules} after {game.notation}" if game.moves else game.rules
    plies = "1 ply" if verified.plies == 1 else f"{verified.plies} plies"
    return (
        f"{proof.winner} wins {where} within {plies}, against every defence.\n"
        f"Entries used: {verified.entries:,}. Positions replayed: {verified.positions:,}."
    )


def facts(proof: Proof, verified: Verified) -> dict[str, object]:
    game = {"rules": proof.game.rules, "moves": list(proof.game.moves)}
    return {**game, "winner": str(proof.winner), **verified._asdict()}
