from tests.bench.job import Peer

PEER = Peer("simavr", "atmega128", "avr", lambda job: job.runner_command("simavr_runner"), stops_on_reject=True)
