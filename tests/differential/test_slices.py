"""Quick slices of the long runs."""

import random

from .campaign import Campaign
from .mutation import Mutation, proved_functions

SECONDS = 1


def test_random_programs_agree_with_cpython(tmp_path):
    campaign = Campaign(tmp_path, SECONDS)
    list(campaign.batches(range(70)))
    assert campaign.faults == []
    assert all(campaign.counts[kind] for kind in ("check proved", "check bug", "leaves"))


def test_no_failing_mutant_is_proved(tmp_path):
    mutation = Mutation(tmp_path, SECONDS)
    list(mutation.functions(random.Random(0).sample(proved_functions(), 20), most=4))
    assert mutation.faults == []
    assert mutation.counts["mutants that fail"]
