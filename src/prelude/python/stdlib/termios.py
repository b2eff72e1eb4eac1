"""The module `termios`, so that programs can import it. No terminal can be controlled."""

from runtime.gaps import missing_functions
from runtime.model_globals import add_globals

# fmt: off
_CONSTANTS = dict(  # noqa: C408
    TCSANOW=0, TCSADRAIN=1, TCSAFLUSH=2, TCIFLUSH=0, TCOFLUSH=1, TCIOFLUSH=2, IGNBRK=1, BRKINT=2,
    IGNPAR=4, PARMRK=8, INPCK=16, ISTRIP=32, INLCR=64, IGNCR=128, ICRNL=256, IXON=1024, IXANY=2048,
    IXOFF=4096, OPOST=1, ONLCR=4, OCRNL=8, CSIZE=48, CSTOPB=64, CREAD=128, PARENB=256, PARODD=512,
    HUPCL=1024, CLOCAL=2048, CS5=0, CS6=16, CS7=32, CS8=48, ISIG=1, ICANON=2, ECHO=8, ECHOE=16,
    ECHOK=32, ECHONL=64, ECHOCTL=512, NOFLSH=128, TOSTOP=256, IEXTEN=32768, VINTR=0, VQUIT=1,
    VERASE=2, VKILL=3, VEOF=4, VTIME=5, VMIN=6, VSTART=8, VSTOP=9, VSUSP=10, VEOL=11, CEOF=4,
    CINTR=3, FIONBIO=21537, FIONREAD=21531, TIOCGPGRP=21519, TIOCGWINSZ=21523, TIOCNOTTY=21538,
    TIOCSCTTY=21518, TIOCSWINSZ=21524,
)
# fmt: on
add_globals(__name__, _CONSTANTS)
add_globals(
    __name__,
    missing_functions(
        "termios",
        "tcdrain tcflow tcflush tcgetattr tcgetwinsize tcsendbreak tcsetattr tcsetwinsize",
    ),
)


class error(Exception):
    __unmodelled__ = ()
