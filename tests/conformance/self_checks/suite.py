"""Runs the conformance suite under mpisim."""

import os

from harness import BUILD, mpisim

SUITE = BUILD / "tests" / "conformance" / "conformance"
DYNAMIC_SUITE = SUITE.with_name("conformance_dynamic")
SELF_CHECKS = SUITE.with_name("self_checks")


def run_suite(*options, program=SUITE, ranks=2, isolation="process", status=0, **environment):
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    return mpisim("run", "-q", "-n", ranks, "--isolation", isolation, program, *options,
                  status=status, env=environment)
