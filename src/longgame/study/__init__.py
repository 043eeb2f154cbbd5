"""Many matches: schedules, the cluster, ratings, experiments and reports."""
