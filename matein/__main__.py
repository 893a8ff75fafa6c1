import sys

from matein.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
