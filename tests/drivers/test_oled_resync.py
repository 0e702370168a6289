"""A command that was cut short takes the next bytes for its arguments. They must not be the set-up's.

The first setting is the chip's clock, which no pixel shows, so this listens to what the chip obeys.
"""

import pytest

from gravekeeper_hardware.emulators.oled import OledEmulator
from gravekeeper_hardware.panels import PanelError, oled_panel

NO_OP = (0xE3,)


class Overheard(OledEmulator):
    def __init__(self, chip):
        super().__init__(chip)
        self.obeyed = []

    def _obey(self, *command):
        if command != NO_OP:
            self.obeyed.append(command)
        super()._obey(*command)


@pytest.mark.parametrize("chip", ["ssd1306", "sh1106"])
def test_every_setting_is_obeyed_after_a_command_is_cut_short_at_any_byte(chip):
    oled = Overheard(chip)
    panel = oled_panel(chip=chip, address=0x3C, rotation=0, smbus=oled)
    panel.send(panel.set_up)
    settings = oled.obeyed.copy()
    assert len(settings) > 10

    commands = [*panel.set_up, *panel.lights["dim"], panel.frame(panel.blank)[0]]
    before = oled.bytes_received
    panel.send(commands)
    for cut in range(oled.bytes_received - before):
        oled.fail_after(cut)
        with pytest.raises(PanelError):
            panel.send(commands)
        oled.obeyed.clear()
        panel.send(panel.set_up)
        assert oled.obeyed[-len(settings) :] == settings, f"cut after {cut} bytes"
