"""The fault run, at full size."""

from tests.support.faults import fault_run


def report(folder, args):
    puzzles = args.scaled(1_000_000)
    outcome = fault_run(folder, args.easy, puzzles, kills=args.scaled(200), as_root=args.is_root)
    kills = ", ".join(f"{victim} {count}" for victim, count in outcome.kills.items())
    yield f"{puzzles:,} puzzles and {outcome.games:,} games"
    yield f"{outcome.kills.total()} kills ({kills}), a worker cut off: {args.is_root}"
    yield f"{outcome.takeovers} tasks taken over"
    yield f"{outcome.lost} lost, {outcome.doubled} doubled, {outcome.different} differ from the command's"
