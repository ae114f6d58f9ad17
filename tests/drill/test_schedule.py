from dealwright.infra.drill.schedule import PROCESSES, schedule
from dealwright.infra.drill.traffic import traffic


def test_a_seed_stands_for_the_same_requests_and_faults():
    assert (schedule(7, 50), traffic(7, 50)) == (schedule(7, 50), traffic(7, 50))
    assert schedule(7, 50) != schedule(8, 50)
    assert traffic(7, 50) != traffic(8, 50)


def test_ten_faults_have_one_of_each_kind():
    for seed in range(20):
        assert len({fault.action for fault in schedule(seed, 10)}) == 10


def test_a_hundred_faults_kill_and_freeze_every_process_and_spoil_every_peer():
    peers = ["SMTP", "the ERP", "the webhook", "the model"]
    wanted = {f"{action} {name}" for action in ("kill", "freeze") for name in PROCESSES}
    wanted |= {f"{action} {peer}" for action in ("fail", "hang") for peer in peers}
    for seed in range(20):
        assert wanted <= set(map(str, schedule(seed, 100)))
