"""Results as the bytes of a file."""

from matein.puzzles.write.formats import open_writer


def written(results, name):
    writer = open_writer(name)
    return b"".join(map(writer.render, results)) + writer.end()
