"""Where a call runs: this process, a worker, another interpreter, a program or an export."""
