"""Verdicts and reviews as messages."""

from collections.abc import Mapping

from fourfold.engine.verdict import Verdict
from fourfold.language import capitalised, t
from fourfold.review import Review
from fourfold.review.values import in_words, named
from fourfold.rules import Move, Player
from fourfold.server.analysis import messages as view
from fourfold.server.analysis.record_messages import RecordFile


def value(verdict: Verdict) -> view.Value:
    return view.Value(**verdict.as_json(), words=capitalised(in_words(verdict)))


def analysis(
    verdicts: Mapping[Move, Verdict],
    position: Verdict,
    player: Player,
    *,
    shallow: bool,
    done: bool = False,
) -> view.Analysis:
    ranked = sorted(verdicts.values(), key=lambda verdict: verdict.rank(player), reverse=True)
    return view.Analysis(
        done=done, shallow=shallow, moves=list(map(value, ranked)), position=value(position)
    )


def review(reviewed: Review) -> view.Review:
    record = reviewed.record
    return view.Review(
        result=record.status() if record.outcome else t("The game is unfinished."),
        summary=reviewed.summary(),
        losing_ply=reviewed.losing_move.ply if reviewed.losing_move else None,
        turning_ply=reviewed.turning_point.ply if reviewed.turning_point else None,
        judgements=[
            view.Judgement(**j.as_json(), title=j.title, played=named(j.move))
            for j in reviewed.judgements
        ],
        values=[value(verdict) for verdict in reviewed.values],
        record=RecordFile(
            name=f"{record.game.variant.name}-review.txt", text=str(reviewed.annotated())
        ),
    )
