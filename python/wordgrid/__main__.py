"""`python -m wordgrid`."""

import sys

from ._cli import main

sys.exit(main())
