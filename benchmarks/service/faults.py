"""The fault run, at full size."""

from tests.support.faults import fault_run


def report(folder, args):
    puzzles = args.scaled(100_000)
    outcome = fault_run(folder, args.easy, puzzles, kills=args.scaled(50), cut_off=args.can_cut_off)
    kills = ", ".join(f"{victim} {count}" for victim, count in outcome.kills.items())
    yield f"{puzzles:,} puzzles, {outcome.kills.total()} kills ({kills}), a worker cut off: {args.can_cut_off}"
    yield f"{outcome.takeovers} tasks taken over"
    yield f"{outcome.lost} lost, {outcome.doubled} doubled, {outcome.different} differ from the command's"
