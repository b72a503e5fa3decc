package io.lancejdbc.engine.exec;

import io.lancejdbc.engine.error.SqlState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of one execution of a plan. Every thread of that execution may use it. */
public final class ExecutionContext implements AutoCloseable {
  private final Execution execution;
  private final ExecutionSettings settings;
  private final @Nullable Object[] parameters;
  private final IdentityHashMap<Object, Object> bindings;

  private record Execution(
      ExecutionSettings settings,
      Instant startTime,
      Cancellation cancellation,
      MemoryBudget memory,
      Map<Class<?>, Object> services,
      Map<Object, Object> shared,
      AtomicInteger helpers) {
    Execution with(ExecutionSettings other, MemoryBudget view) {
      return new Execution(other, startTime, cancellation, view, services, shared, helpers);
    }
  }

  /**
   * Begins an execution.
   *
   * @param parameters boxed values, of the types that the plan's parameters have
   * @param services what layers above the engine hand to their own plan nodes
   */
  public ExecutionContext(
      ExecutionSettings settings,
      List<? extends @Nullable Object> parameters,
      Cancellation cancellation,
      Map<Class<?>, Object> services) {
    this(
        new Execution(
            settings,
            Instant.now(),
            cancellation,
            new MemoryBudget(settings.memoryLimit()),
            Map.copyOf(services),
            new IdentityHashMap<>(),
            new AtomicInteger()),
        settings,
        parameters.toArray(),
        new IdentityHashMap<>());
  }

  private ExecutionContext(
      Execution execution,
      ExecutionSettings settings,
      @Nullable Object[] parameters,
      IdentityHashMap<Object, Object> bindings) {
    this.execution = execution;
    this.settings = settings;
    this.parameters = parameters;
    this.bindings = bindings;
  }

  public ExecutionSettings settings() {
    return settings;
  }

  /** Returns the one instant that the statement's clock functions report. */
  public Instant startTime() {
    return execution.startTime();
  }

  public Cancellation cancellation() {
    return execution.cancellation();
  }

  public MemoryBudget memory() {
    return execution.memory();
  }

  /** Counts the threads that work for this execution besides the one that called it. */
  public AtomicInteger helpers() {
    return execution.helpers();
  }

  public boolean hasParameter(int index) {
    return index < parameters.length && !(parameters[index] instanceof Unbound);
  }

  public @Nullable Object parameter(int index) {
    if (!hasParameter(index)) {
      throw SqlState.PARAMETER_NOT_SET.error("Parameter " + (index + 1) + " has no value");
    }
    return parameters[index];
  }

  /**
   * Returns a view of this execution with more parameters: a correlated subquery's outer row. Each
   * working thread may be running such a row, so the view has only its share of the threads.
   */
  public ExecutionContext withParameters(
      List<Integer> indexes, List<? extends @Nullable Object> values) {
    int length = Math.max(parameters.length, indexes.isEmpty() ? 0 : Collections.max(indexes) + 1);
    @Nullable Object[] extended = Arrays.copyOf(parameters, length);
    Arrays.fill(extended, parameters.length, length, Unbound.VALUE);
    for (int i = 0; i < indexes.size(); i++) {
      extended[indexes.get(i)] = values.get(i);
    }
    int share = Math.max(1, settings.threads() / (helpers().get() + 1));
    return new ExecutionContext(execution, settings.withThreads(share), extended, bindings);
  }

  /**
   * Returns a view with all threads, for work that the execution's other threads are waiting for.
   */
  public ExecutionContext withAllThreads() {
    return new ExecutionContext(execution, execution.settings(), parameters, bindings);
  }

  /** Returns a view of this execution in which an owner, compared by identity, has a value. */
  public ExecutionContext withBinding(Object owner, Object value) {
    IdentityHashMap<Object, Object> extended = new IdentityHashMap<>(bindings);
    extended.put(owner, value);
    return new ExecutionContext(execution, settings, parameters, extended);
  }

  /** Returns a view of this execution that has one thread, as have all views made from it. */
  public ExecutionContext serial() {
    return new ExecutionContext(
        execution.with(execution.settings().withThreads(1), memory()),
        settings.withThreads(1),
        parameters,
        bindings);
  }

  /** Returns a view of this execution whose operators draw on a view of its memory. */
  public ExecutionContext withMemory(MemoryBudget view) {
    return new ExecutionContext(
        execution.with(execution.settings(), view), settings, parameters, bindings);
  }

  /** Returns the value that {@link #withBinding} gave an owner. */
  public <T> T binding(Object owner, Class<T> type) {
    return Objects.requireNonNull(findBinding(owner, type), type.getName());
  }

  public <T> @Nullable T findBinding(Object owner, Class<T> type) {
    return type.cast(bindings.get(owner));
  }

  public <T> @Nullable T findService(Class<T> type) {
    return type.cast(execution.services().get(type));
  }

  public <T> T service(Class<T> type) {
    return type.cast(Objects.requireNonNull(execution.services().get(type), type.getName()));
  }

  /**
   * Returns this execution's one state for an owner, compared by identity. The factory runs under a
   * lock and must be quick. A state that is an {@link Operator} or a {@link SharedState} is closed
   * with the execution.
   */
  public <T> T shared(Object owner, Class<T> type, Supplier<T> factory) {
    synchronized (execution.shared()) {
      return type.cast(execution.shared().computeIfAbsent(owner, unused -> factory.get()));
    }
  }

  /** Releases the shared states, after the plan's operators have been closed. */
  @Override
  public void close() {
    List<Object> states;
    synchronized (execution.shared()) {
      states = new ArrayList<>(execution.shared().values());
      execution.shared().clear();
    }
    for (Object state : states) {
      if (state instanceof Operator operator) {
        operator.close();
      } else if (state instanceof SharedState shared) {
        shared.close();
      }
    }
  }

  /** A state that holds resources until its execution ends. */
  public interface SharedState extends AutoCloseable {
    @Override
    void close();
  }

  private enum Unbound {
    VALUE
  }
}
