package io.lancejdbc.storage.objects;

import io.lancejdbc.storage.JsonObject;
import java.time.Instant;

/**
 * The lease on an advisory lock, in a catalog that has no folder for it.
 *
 * @param name the lock's key
 * @param until when it lapses, by its holder's clock
 */
public record StoredLock(String name, String holder, Instant until) implements StoredObject {
  static final String KIND = "lock";

  static StoredLock of(String name, JsonObject json) {
    return new StoredLock(name, json.text("holder"), Instant.ofEpochMilli(json.number("until")));
  }

  @Override
  public String id() {
    return KIND + ":" + name;
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public JsonObject definition() {
    return new JsonObject().put("holder", holder).put("until", until.toEpochMilli());
  }
}
