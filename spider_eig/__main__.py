import sys

from spider_eig.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
