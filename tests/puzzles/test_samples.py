from matein.puzzles.samples import samples


def test_there_are_samples_of_every_length_from_one_to_eight():
    lengths = [sample.stated for sample in samples() if sample.stipulation[0] == "#"]
    assert lengths == sorted(lengths)
    assert set(lengths) == set(range(1, 9))
    assert len({sample.name for sample in samples()}) == len(samples()) >= 30


def test_every_sample_has_the_stated_mate_and_one_key(solve_file):
    for sample in samples():
        [result] = solve_file(sample.pgn, goal="keys", nodes=20_000_000, time=60)
        assert (result.fen, result.mate_in, result.shortest) == (sample.fen, sample.stated, True), sample.name
        assert (len(result.keys), result.all_keys, result.warnings) == (1, True, []), sample.name
