"""What a running timer costs the host: the SDK's example, without and with an interrupt every millisecond."""

import json
import resource
import tempfile
from pathlib import Path

from tests.support.own_firmware import DATA, PLATFORMS, build, execute

# A handler, what starts its timer, and how often to repeat the example.
TIMERS = {
    "avr": (
        "#include <avr/interrupt.h>\nISR(TIMER1_COMPA_vect) {}",
        "OCR1A = 9999; TIMSK = _BV(OCIE1A); TCCR1B = _BV(WGM12) | 1; sei()",
        40,
    ),
    "msp430": (
        "#include <msp430.h>\n__attribute__((interrupt(TIMERA0_VECTOR))) void tick(void) {}",
        "TACCR0 = 9999; TACCTL0 = CCIE; TACTL = TASSEL_2 | MC_1; __enable_interrupt()",
        40,
    ),
    "armv6m": (
        "void SysTick_Handler(void) {}",
        "volatile unsigned* systick = (unsigned*)0xE000E010; systick[1] = 9999; systick[0] = 7",
        40,
    ),
    "mcs51": (
        "#include <8051.h>\nvoid tick(void) __interrupt(1) { TH0 = 0xFC; }",
        "TMOD = 1; TR0 = 1; IE = 0x82",
        4,
    ),
}

PROGRAM = """#define main example
#include "{example}"
#undef main
{handler}
volatile char ticking;
int main(void) {{ if (ticking) {{ {start}; }} for (int i = 0; i < {repeats}; ++i) example(); return 0; }}"""


def mips(command: list[object]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = json.loads(execute(*command, "--json", "-").stdout)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return result["instructions"] / (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / 1e6


def main() -> None:
    print(f"{'MIPS':14} {'stopped':>8} {'running':>8}")
    with tempfile.TemporaryDirectory() as folder:
        for isa, (handler, start, repeats) in TIMERS.items():
            source = PROGRAM.format(
                example=DATA / "examples/power/power.c", handler=handler, start=start, repeats=repeats
            )
            command = build(Path(folder), isa, source)
            rounds = [(mips(command), mips([*command, "--load", "ticking=01"])) for _ in range(3)]
            stopped, running = map(max, zip(*rounds, strict=True))
            print(f"{PLATFORMS[isa]:14} {stopped:8.0f} {running:8.0f}", flush=True)


if __name__ == "__main__":
    main()
