"""From a clip and a hand to a task: the MuJoCo model, the reference, the cost terms and the test of success."""
