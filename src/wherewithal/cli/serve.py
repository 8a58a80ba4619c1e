"""`wherewithal serve`."""

from functools import partial

from wherewithal.cli import options


def serve(
    host: options.HostOption = "127.0.0.1",
    port: options.PortOption = 8000,
    token: options.TokenOption = None,
    allow_host: options.AllowHostOption = None,
    frames: options.FramesOption = "motion",
    lexicon: options.LexiconOption = None,
    model: options.ModelOption = None,
    threads: options.ThreadsOption = None,
) -> None:
    """Answer over HTTP, with a page to try it on. Needs the `serve` extra."""
    from wherewithal.reading.reader import Reader
    from wherewithal.web import server, service

    reader = Reader(model, lexicon=lexicon, frames=frames, threads=threads)
    create = partial(service.create, reader)
    server.run(create, host=host, port=port, token=token, hosts=allow_host or ())
