from dealwright.cli.main import main

main()
