"""What Spark computes: DataFrame transforms, and the tasks that feed them."""
