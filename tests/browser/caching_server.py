"""`umpire`, with a server that lets a browser keep its scripts and styles. They do not change while the tests run."""

if __name__ == "__main__":
    from umpire_ai.cli import main
    from umpire_ai.web import app

    def kept(folder, name, serve=app._file):
        response = serve(folder, name)
        if name.endswith((".js", ".css")):
            response.headers["cache-control"] = "max-age=86400"
        return response

    app._file = kept
    raise SystemExit(main())
