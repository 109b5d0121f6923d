"""Spreads one simulation over a Dask cluster on this machine. Needs `pip install distributed`."""

from distributed import Client, LocalCluster

from cardtable.zhajinhua import simulate

ROUNDS, SHARD, SEED = 80_000_000, 10_000_000, 24

if __name__ == "__main__":
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        shards = [
            client.submit(simulate, SHARD, seed=SEED, start=start, threads=1)
            for start in range(0, ROUNDS, SHARD)
        ]
        total = sum(client.gather(shards))
    print(f"{total.rounds:,} rounds, of which {total.ties:,} were ties")
    print("the same as one run:", total == simulate(ROUNDS, seed=SEED))
