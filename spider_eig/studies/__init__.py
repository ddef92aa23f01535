"""Many runs: plan, execution, statistics and report."""
