package io.lancejdbc.format.store;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The storage options that a store was given, and the way to renew their credentials. */
final class StoreOptions {
  static final StoreOptions NONE = new StoreOptions(Map.of(), Map::of);

  /** An option that says which service it is for, or that is about no service at all. */
  private static final Pattern UNAMBIGUOUS =
      Pattern.compile(
          "(?i)(aws|azure|google|oss|alibaba_cloud|cos|tencentcloud|proxy|client)_(?!id|secret).*"
              + "|allow_http|(connect_)?timeout|user_agent");

  /** The first spelling of each secret that opens one Azure account only. */
  private static final Set<String> ACCOUNT_SECRETS =
      Set.of("azure_storage_account_key", "azure_storage_sas_token");

  private final Map<String, String> given;
  private final Supplier<Map<String, String>> renewal;

  StoreOptions(Map<String, String> given, Supplier<Map<String, String>> renewal) {
    this.given = given;
    this.renewal = renewal;
  }

  Map<String, String> given() {
    return given;
  }

  /** Returns the options with valid credentials, for which it may have to ask a catalog. */
  Map<String, String> current() {
    return renewal.get();
  }

  /**
   * Returns those of the options for one place that may be used at another.
   *
   * @param from null for a local folder, whose options are meant for any service
   */
  StoreOptions moved(@Nullable StoreUri from, StoreUri to) {
    UnaryOperator<Map<String, String>> move = options -> move(options, from, to);
    return new StoreOptions(move.apply(given), () -> move.apply(current()));
  }

  private static Map<String, String> move(
      Map<String, String> options, @Nullable StoreUri from, StoreUri to) {
    Map<String, String> kept = new HashMap<>(options);
    if (from != null && !from.service().equals(to.service())) {
      kept.keySet().removeIf(UNAMBIGUOUS.asMatchPredicate().negate());
    }
    String home = from == null ? null : from.account();
    if (home == null) {
      home = new Settings(kept, to.service()).get("account_name");
    }
    if (home != null && to.account() != null && !home.equals(to.account())) {
      ACCOUNT_SECRETS.forEach(name -> kept.put(name, ""));
    }
    return kept;
  }
}
