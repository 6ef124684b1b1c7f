"""Measuring and testing: the schemes to run, the queue of jobs, and the records that result."""
