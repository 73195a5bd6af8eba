#!/bin/bash
#SBATCH --ntasks=64 --cpus-per-task=1 --mem-per-cpu=2G --requeue
# A job for sbatch. The tests cover Dask on one machine, not SLURM.
address=tcp://$(hostname):8786
dask scheduler --host "$(hostname)" --port 8786 --no-dashboard &
srun --overlap dask worker "$address" --nthreads 1 --no-dashboard &
sleep 20
corefsieve resolve "crawl/*.jsonl.gz" --scheduler "$address" --output clusters.jsonl --resume
