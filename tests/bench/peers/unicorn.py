from tests.bench.job import Peer

PEER = Peer(
    "Unicorn", "cortex-m0plus", "armv6m", lambda job: job.runner_command("unicorn_runner"), stops_on_reject=True
)
