package io.lancejdbc.storage.catalog;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.storage.client.RemoteCalls;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;

/** Starts the {@link LanceNamespace} that the property {@code impl} names. */
final class CustomNamespaces {
  private CustomNamespaces() {}

  static LanceNamespace connect(String impl, CatalogOptions options, RemoteCalls calls) {
    Class<? extends LanceNamespace> type = find(impl);
    NativeRuntime.checkLibrary("start " + type.getName());
    return calls.call(
        "start " + type.getName(),
        new Cancellation(),
        () -> {
          BufferAllocator allocator = calls.own(ArrowMemory.newRootAllocator());
          LanceNamespace client = calls.own(instantiate(type));
          client.initialize(properties(options), allocator);
          return client;
        });
  }

  /** Implementations look for their location under one of two names, so it goes under both. */
  private static Map<String, String> properties(CatalogOptions options) {
    Map<String, String> properties = new HashMap<>(options.properties());
    properties.remove("impl");
    options
        .headers()
        .forEach((name, value) -> properties.put(CatalogOptions.HEADERS + name, value));
    Matcher lakehouse = Lakehouses.URL.matcher(options.location());
    String kind = lakehouse.matches() ? lakehouse.group(1).toLowerCase(Locale.ROOT) : "";
    String location = kind.isEmpty() ? options.location() : lakehouse.group(2);
    if (!location.isEmpty()) {
      properties.putIfAbsent("uri", location);
      properties.putIfAbsent(locationProperty(location), location);
    }
    if (kind.equals("iceberg") || kind.equals("polaris")) {
      // The specifications of these two count milliseconds.
      properties.put("connect_timeout", String.valueOf(options.connectTimeout().toMillis()));
      properties.put("read_timeout", String.valueOf(options.readTimeout().toMillis()));
    }
    return properties;
  }

  /** To the client of a service, {@code root} is the place for new tables. */
  private static String locationProperty(String location) {
    if (location.matches("(?is)https?:.*")) {
      return "endpoint";
    }
    return location.matches("(?is)thrift:.*") ? "hive.metastore.uris" : "root";
  }

  private static Class<? extends LanceNamespace> find(String impl) {
    String name =
        LanceNamespace.NATIVE_IMPLS.getOrDefault(
            impl, LanceNamespace.REGISTERED_IMPLS.getOrDefault(impl, impl));
    Class<?> type = load(name, CustomNamespaces.class.getClassLoader());
    if (type == null) {
      type = load(name, Thread.currentThread().getContextClassLoader());
    }
    if (type == null) {
      throw SqlState.CANNOT_CONNECT.error(
          "Class " + name + " of the property impl is not on the class path");
    }
    if (!LanceNamespace.class.isAssignableFrom(type)) {
      throw SqlState.CANNOT_CONNECT.error(
          "Class " + name + " of the property impl is not a " + LanceNamespace.class.getName());
    }
    return type.asSubclass(LanceNamespace.class);
  }

  /** Loads without initializing, so that naming a class of another kind runs none of its code. */
  private static @Nullable Class<?> load(String name, @Nullable ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      return null;
    } catch (LinkageError e) {
      throw SqlState.CANNOT_CONNECT.error("Class " + name + " does not load: " + e, e);
    }
  }

  private static LanceNamespace instantiate(Class<? extends LanceNamespace> type) {
    try {
      return type.getConstructor().newInstance();
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(String.valueOf(e.getCause()), e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("it needs a public constructor without arguments", e);
    }
  }
}
