package org.payrequire.report.trace;

import static org.payrequire.report.ValueFormatter.formatPath;
import static org.payrequire.report.ValueFormatter.formatTime;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.records.MessageLogReader;
import org.payrequire.records.Overview;
import org.payrequire.records.RunDirectory;
import org.payrequire.records.row.ContractState;
import org.payrequire.records.row.CustomerRow;
import org.payrequire.records.row.IngressRow;
import org.payrequire.records.row.MessageRow;
import org.payrequire.records.row.PathRow;
import org.payrequire.records.row.RuleRow;
import org.payrequire.report.MessageFormatter;
import org.payrequire.report.ValueFormatter;
import org.payrequire.units.Time;

/** A customer's path changes up to a given time, and the cause of each. */
final class PathHistory {
  private static final int MAX_REPORTED_CHANGES = 3;
  private static final int MAX_CHAIN_LENGTH = 500;
  private static final int MAX_LISTED_PATHS = 8;
  private static final Set<String> SIGNALING_TYPES = Set.of("Reserve", "Confirm");
  private static final Set<String> REFUSAL_TYPES = Set.of("NoOffer", "NotSold");

  private final RunDirectory run;
  private final Overview.Account account;
  private final long atNs;
  private final long stepNs;
  private final MessageFormatter formatter;
  private final Deque<PathChange> recentChanges = new ArrayDeque<>();
  private final NavigableMap<Long, List<PathRow>> pathsByTime = new TreeMap<>();

  /** The latest policy with a new rate limit. */
  private @Nullable IngressRow limitChange;

  private long changeCount;
  private @Nullable CustomerRow latestRow;

  /** The latest row in which the customer's traffic was delivered or its contract was suspended. */
  private @Nullable CustomerRow lastStableRow;

  private record PathChange(CustomerRow before, CustomerRow after) {}

  PathHistory(RunDirectory run, Overview.Account account, long atNs) {
    this.run = run;
    this.account = account;
    this.atNs = atNs;
    stepNs = Time.ofSeconds(run.getOverview().stepS()).nanos();
    formatter = new MessageFormatter(run.getOverview());
    run.forEachPathRow(
        account.name()::equals,
        row -> pathsByTime.computeIfAbsent(row.timeNs(), timeNs -> new ArrayList<>()).add(row));
    run.forEachIngressRow(account.name()::equals, this::addPolicy);
    run.forEachCustomerRow(account.name()::equals, this::addRow);
  }

  private void addPolicy(IngressRow row) {
    if (row.timeNs() <= atNs
        && (limitChange == null || limitChange.policy().limitMbps() != row.policy().limitMbps())) {
      limitChange = row;
    }
  }

  /**
   * Returns the paths that {@code row} describes. One at the end of a step precedes that instant's
   * changes.
   */
  private List<PathRow> listPaths(CustomerRow row) {
    return Stream.of(pathsByTime.floorEntry(row.timeNs()), pathsByTime.lowerEntry(row.timeNs()))
        .filter(Objects::nonNull)
        .map(Map.Entry::getValue)
        .filter(paths -> paths.get(0).path().equals(row.path()))
        .findFirst()
        .orElse(List.of(new PathRow(row.timeNs(), row.customer(), row.path(), 1)));
  }

  private Set<List<String>> listRoutes(CustomerRow row) {
    return listPaths(row).stream().map(PathRow::path).collect(Collectors.toSet());
  }

  int countPaths(CustomerRow row) {
    return listPaths(row).size();
  }

  /** Returns the path of {@code row}, or its several paths with their shares. */
  String formatPaths(CustomerRow row) {
    List<PathRow> paths = listPaths(row);
    if (paths.size() == 1) {
      return formatPath(row.path());
    }
    int excess = paths.size() - MAX_LISTED_PATHS;
    return paths.stream()
        .limit(MAX_LISTED_PATHS)
        .map(
            path ->
                formatPath(path.path()) + " (" + ValueFormatter.formatPercent(path.share()) + ")")
        .collect(Collectors.joining(", ", "", excess > 0 ? ", " + excess + " more" : ""));
  }

  /** Returns a sentence on who set the current rate limit, when and why. */
  Optional<String> describeLimit() {
    return Optional.ofNullable(limitChange)
        .map(
            change ->
                "The limit was set at %s by %s%s."
                    .formatted(
                        formatTime(change.timeNs()),
                        change.agent(),
                        describeChain(change.cause(), change.timeNs() - stepNs, false)));
  }

  private void addRow(CustomerRow row) {
    if (row.timeNs() > atNs || row.contract() == ContractState.ENDED) {
      return;
    }
    latestRow = row;
    if (row.measures() != null
        || (row.contract() == ContractState.SUSPENDED && lastStableRow != null)) {
      if (lastStableRow != null && !listRoutes(lastStableRow).equals(listRoutes(row))) {
        recentChanges.add(new PathChange(lastStableRow, row));
        if (++changeCount > MAX_REPORTED_CHANGES) {
          recentChanges.remove();
        }
      }
      lastStableRow = row;
    }
  }

  /** Returns the customer's last row at or before {@code atNs}, or null if there is none. */
  @Nullable CustomerRow getLatestRow() {
    return latestRow;
  }

  /** Returns the trader's last refusal of each type as a parenthesis, or an empty string. */
  String describeRefusals() {
    long startNs = Time.ofSeconds(account.startS()).nanos();
    String reasons =
        REFUSAL_TYPES.stream()
            .map(type -> findLastMessage(startNs, atNs, row -> row.type().equals(type)))
            .flatMap(Optional::stream)
            .sorted(Comparator.comparingLong(MessageRow::id))
            .map(formatter::formatWithSender)
            .collect(Collectors.joining("; later, "));
    return reasons.isEmpty() ? "" : " (" + reasons + ")";
  }

  List<String> describeChanges() {
    List<String> sentences = new ArrayList<>();
    if (changeCount == 0 && lastStableRow != null && lastStableRow.measures() != null) {
      sentences.add("It has not been rerouted.");
    } else if (changeCount > MAX_REPORTED_CHANGES) {
      sentences.add(
          "Its path has changed %s times; these are the last %s."
              .formatted(changeCount, MAX_REPORTED_CHANGES));
    }
    for (PathChange change : recentChanges) {
      sentences.add(describeChange(change) + describeCause(change) + "." + describeRule(change));
    }
    return sentences;
  }

  private String describeChange(PathChange change) {
    String prefix = "At " + formatTime(change.after.timeNs());
    if (change.after.path().isEmpty()) {
      return prefix + " it was suspended";
    }
    String newPath = formatPaths(change.after);
    return change.before.path().isEmpty()
        ? prefix + " it resumed on " + newPath
        : prefix + " it was rerouted from " + formatPaths(change.before) + " to " + newPath;
  }

  /** Returns a sentence on the rule with which the new path leaves the old one, if there is one. */
  private String describeRule(PathChange change) {
    List<String> oldPath = change.before.path();
    List<String> newPath = change.after.path();
    int forkIndex = Arrays.mismatch(oldPath.toArray(), newPath.toArray()) - 1;
    if (forkIndex < 0 || forkIndex + 1 == newPath.size()) {
      return "";
    }
    return listWrites(change).stream()
        .filter(
            rule ->
                rule.router().equals(newPath.get(forkIndex))
                    && rule.nextHop().equals(newPath.get(forkIndex + 1)))
        .reduce((earlier, later) -> later)
        .map(
            rule ->
                " The new rule at %s forwards it to %s.".formatted(rule.router(), rule.nextHop()))
        .orElse("");
  }

  /** Returns the customer's rules that were written during {@code change}. */
  private List<RuleRow> listWrites(PathChange change) {
    List<RuleRow> rules = new ArrayList<>();
    run.forEachRuleRow(
        account.name()::equals,
        rule -> {
          if (rule.isWrite()
              && rule.timeNs() >= change.before.timeNs()
              && rule.timeNs() <= change.after.timeNs()) {
            rules.add(rule);
          }
        });
    return rules;
  }

  private String describeCause(PathChange change) {
    long causeId = findCauseId(change);
    return causeId == 0
        ? describeLatestEvent(change)
        : describeChain(causeId, change.before.timeNs() - stepNs, change.after.path().isEmpty());
  }

  /**
   * Describes the messages from {@code fromNs} on that led to message {@code causeId}, as clauses.
   */
  private String describeChain(long causeId, long fromNs, boolean isSuspension) {
    if (causeId == 0) {
      return "";
    }
    List<MessageRow> chain;
    try (MessageLogReader messages = run.openMessages()) {
      chain = messages.readCausalChain(causeId, MAX_CHAIN_LENGTH);
    }
    // A retry has its first attempt's cause, so a chain can begin before the previous change.
    chain.removeIf(message -> message.sentNs() < fromNs);
    String preemptionClause = "";
    String beneficiaryClause = "";
    String triggerClause = "";
    String forecastClause = "";
    for (MessageRow message : chain) {
      if (isRerouteRequestForCustomer(message)) {
        JsonNode request = message.parseContent();
        if (isSuspension && request.path("urge").asText().equals("suspend")) {
          preemptionClause = " by preemption";
        }
        String beneficiary = request.path("for_customer").asText(account.name());
        if (!beneficiary.equals(account.name())) {
          beneficiaryClause = ", to free bandwidth for " + beneficiary;
        }
      } else if (message.type().equals("DelayOutlook")) {
        forecastClause = ", after " + formatter.formatWithSender(message);
      } else if (MessageFormatter.isTrigger(message)) {
        triggerClause = ", because of " + formatter.formatWithSender(message);
      }
    }
    String cause = preemptionClause + beneficiaryClause + triggerClause + forecastClause;
    if (!cause.isEmpty()) {
      return cause;
    }
    return chain.isEmpty() || SIGNALING_TYPES.contains(chain.get(chain.size() - 1).type())
        ? ", when its head end retried"
        : ", after " + formatter.formatWithSender(chain.get(chain.size() - 1));
  }

  /**
   * Returns the id of the message that caused the last policy or rule written for {@code change},
   * or of the request that preempted the contract, or 0 if there is none.
   */
  private long findCauseId(PathChange change) {
    long fromNs = change.before.timeNs();
    long toNs = change.after.timeNs();
    long[] causeId = {0};
    run.forEachIngressRow(
        account.name()::equals,
        policy -> causeId[0] = policy.timeNs() == toNs ? policy.cause() : causeId[0]);
    if (causeId[0] != 0) {
      return causeId[0];
    }
    if (change.after.path().isEmpty()) {
      long startNs = Math.max(fromNs, toNs - stepNs);
      return findLastMessage(startNs, toNs, this::isRerouteRequestForCustomer)
          .map(MessageRow::id)
          .orElse(0L);
    }
    List<RuleRow> rules = listWrites(change);
    return rules.isEmpty() ? 0 : rules.get(rules.size() - 1).cause();
  }

  private boolean isRerouteRequestForCustomer(MessageRow message) {
    return message.type().equals("MoveAside")
        && message.parseContent().path("customer").asText().equals(account.name());
  }

  private String describeLatestEvent(PathChange change) {
    return run.getOverview().events().stream()
        .filter(event -> Time.ofSeconds(event.timeS()).nanos() >= change.before.timeNs() - stepNs)
        .filter(event -> Time.ofSeconds(event.timeS()).nanos() <= change.after.timeNs())
        .reduce((earlier, later) -> later)
        .map(event -> ", after an event at " + formatTime(event.timeS()) + ": " + event.text())
        .orElse("");
  }

  private Optional<MessageRow> findLastMessage(
      long fromNs, long toNs, Predicate<MessageRow> predicate) {
    MessageFilter filter = new MessageFilter("", account.name(), "", fromNs, toNs);
    try (MessageLogReader messages = run.openMessages()) {
      return new MessageSearch(messages, filter, predicate)
          .findBefore(Long.MAX_VALUE, 1).stream().findFirst();
    }
  }
}
