import pandas as pd
import pytest

from gpsched.errors import InputError
from nbiot.cell.tables import read_trace

ARRIVAL = {"time_ms": [0], "path_loss_db": 120}


@pytest.mark.parametrize("name", ["bytes", "size_bits", "Packet size", "payload (bytes)"])
def test_a_near_name_of_bits_is_refused(name):
    with pytest.raises(InputError, match="may be 'bits': give its values in bits"):
        read_trace(pd.DataFrame(ARRIVAL | {name: 32}))


def test_other_columns_are_passed_over():
    trace = read_trace(pd.DataFrame(ARRIVAL | {"bts": 3, "packet_id": 9, "total_bytes": 40}))
    assert trace.path_loss_db.tolist() == [120]
