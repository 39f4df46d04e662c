"""Rebuilds the opening books: run `python -m fourfold.proving.books [RULES]...`.

The last ply's positions are searched, and the earlier ones take their values from those. So every
value agrees with the values of its moves, and has all their searches behind it.
"""

import sys
from dataclasses import replace

from rich.progress import track

from fourfold.engine.budget import Budget
from fourfold.engine.engine import Engine
from fourfold.engine.limit import TABLE_MB, Limit
from fourfold.engine.net.library import weights_for
from fourfold.engine.search.deepening import Deepening
from fourfold.engine.search.searcher import Root, Searcher
from fourfold.engine.solvers.openings.book import Book, book_path, write_book
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.notation import read_rules
from fourfold.proofs.positions import Symmetries
from fourfold.rules import Move, Variant
from fourfold.rules.outcome import PLAYERS
from fourfold.variants import variant_classes

NODES = 20_000_000  # for the estimates of a whole book
MOST_SEARCHED = 450  # positions at the last ply
MOST_SOLVED = 2_500  # the same, where a solver answers every position at once
_PROVING_SHARE = 0.3  # as many nodes again, times this, go on trying to prove each position
_LONGEST_LINE = 10


def build_book(variant: Variant, nodes: int = NODES, most: int | None = None) -> Book:
    engine, searcher = Engine(), Searcher(TABLE_MB << 20)
    solved = engine.solve(Game(variant), Limit(nodes=100_000)).exact
    layers = _layers(variant, most or (MOST_SOLVED if solved else MOST_SEARCHED))
    book = Book(variant, len(layers) - 1, 0 if solved else nodes // len(layers[-1]))
    for game in track(layers[-1], variant.full_name):
        proving = Limit(nodes=int(book.nodes * _PROVING_SHARE) or None)
        verdict = engine.solve(game, proving)
        if not verdict.proven:
            searcher.begin(variant)
            search = Deepening(searcher, Root(game, weights=weights_for(variant)))
            verdict = search.run(Budget(Limit(nodes=book.nodes)))
        book.add(game, _shortened(verdict))
    for layer in reversed(layers[:-1]):
        for game in layer:
            book.add(game, _shortened(_best_of_moves(book, game, engine)))
    return book


def _layers(variant: Variant, most: int) -> list[list[Game]]:
    """A game for each new position at each ply, for as long as a ply has at most so many."""
    layers, symmetries = [[Game(variant)]], Symmetries(variant)
    seen = {(symmetries.least_image(variant.start())[0], variant.start().turn)}
    while True:
        layer = []
        for child in (_after(game, move) for game in layers[-1] for move in game.legal_moves()):
            key = symmetries.least_image(child.state)[0], child.state.turn
            if not child.outcome and key not in seen:
                seen.add(key)
                layer.append(child)
            if len(layer) > most:
                return layers
        if not layer:
            return layers
        layers.append(layer)


def _best_of_moves(book: Book, game: Game, engine: Engine) -> Verdict:
    player, values = PLAYERS[game.state.turn], []
    for move in game.legal_moves():
        child = _after(game, move)
        # A move may lead back to an earlier ply, which has no value yet.
        reply = None if child.outcome else book.verdict(child)
        reply = reply or engine.solve(child, Limit(nodes=book.nodes or None))
        plies = None if reply.plies is None else reply.plies + 1
        line = move, *reply.line
        values.append(replace(reply, plies=plies, move=move, line=line, depth=reply.depth + 1))
    best = max(values, key=lambda verdict: verdict.rank(player))
    if best.winner == player:
        return replace(best, exact=all(v.exact or v.winner == player.opponent for v in values))
    if best.proven and not all(verdict.proven for verdict in values):
        # The draw is sure, but a move that looks worse may yet win.
        return Verdict(move=best.move, estimate=0.0, line=best.line, depth=best.depth)
    return best


def _after(game: Game, move: Move) -> Game:
    child = game.copy()
    child.play(move)
    return child


def _shortened(verdict: Verdict) -> Verdict:
    return replace(verdict, line=verdict.line[:_LONGEST_LINE])


if __name__ == "__main__":
    for name in sys.argv[1:] or [game.name for game in variant_classes()]:
        path = book_path(read_rules(name))
        path.unlink(missing_ok=True)  # or else the engine would answer from it
        write_book(build_book(read_rules(name)), path)
