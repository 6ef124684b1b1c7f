"""Identifiers lead back to their variants."""

import pytest

from hbsm4.variants import identified, parse, shipped, standard_sets

EXTREMES = (
    "lms-ascon-n128-w2-h25",
    "xmssmt-simple-sha512-n512-w256-h60-d12",
    "xmssmt-cs-shake256-n192-w255-h50-d2",
    "xmssmt-wotsbr-gimli-n128-w2-h12-d12",
)


def test_every_identifier_leads_back_to_its_variant():
    for variant in (*shipped(), *standard_sets(), *map(parse, EXTREMES)):
        if variant.scheme == "lms":
            assert identified.lms_tree(*variant.identifiers[0]) == variant
        elif variant.scheme.startswith("xmss"):
            assert variant in identified.xmss_sets(variant.identifiers[0][0])


def test_a_standard_tree_in_a_research_set_is_known_by_its_research_typecodes():
    bottom, _ = parse("lms-sha256-w16-h3,lms-sha256-w16-h5").identifiers
    assert bottom == (0xE0012005, 0xE0012004)
    assert identified.lms_tree(*bottom) == parse("lms-sha256-w16-h5")


@pytest.mark.parametrize("word", [0, 0xDDDDDDDD, 0xE1FF6C25, 0xEF016C25, 0xE0016C25, 0xFFFFFFFF])
def test_other_words_identify_nothing(word):
    assert identified.xmss_sets(word) == []
    assert identified.lms_tree(word, word) is None
