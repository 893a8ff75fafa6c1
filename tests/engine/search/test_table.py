import mmap

import matein


def test_a_kernel_without_huge_pages_solves_all_the_same(monkeypatch):
    monkeypatch.setattr(mmap, "MADV_HUGEPAGE", 9999, raising=False)  # advice that the kernel refuses with EINVAL
    assert matein.solve("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1").mate_in == 2
