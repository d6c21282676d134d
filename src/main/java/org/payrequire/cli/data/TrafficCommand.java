package org.payrequire.cli.data;

import picocli.CommandLine.Command;

/** The parent of the {@code traffic} subcommands. */
@Command(
    name = "traffic",
    description = "Writes traffic matrices: generated, or converted from other formats.",
    subcommands = {
      TrafficGenerateCommand.class,
      TrafficCellCommand.class,
      TrafficConvertCommand.class,
      TrafficDatasetsCommand.class
    })
public final class TrafficCommand {}
