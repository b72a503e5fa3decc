package io.lancejdbc.storage.client;

import com.google.common.base.Throwables;
import com.google.common.reflect.AbstractInvocationHandler;
import com.google.common.reflect.Reflection;
import io.lancejdbc.engine.exec.Cancellation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.errors.PermissionDeniedException;
import org.lance.namespace.model.DescribeTableRequest;
import org.lance.namespace.model.DescribeTableResponse;

/** Views of a namespace client for other code to hold, which can neither close nor outlive it. */
public final class LentClients {
  private static final Pattern READS =
      Pattern.compile("(list|describe|count|query|get|explain|analyze).*|.*Exists|namespaceId");

  private LentClients() {}

  /** One call of the namespace API, which can be made on any client. */
  public record Call(Method method, @Nullable Object[] arguments) {
    public @Nullable Object on(LanceNamespace client) {
      try {
        return method.invoke(client, arguments);
      } catch (InvocationTargetException e) {
        Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
        Throwables.throwIfUnchecked(cause);
        throw new IllegalStateException(cause);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }

    public boolean reads() {
      return READS.matcher(method.getName()).matches();
    }
  }

  /** Returns the view for the SDK, which calls it to renew credentials and to commit versions. */
  public static LanceNamespace forSdk(LanceNamespace client, RemoteCalls calls) {
    return forCallbacks(
        view(
            call -> {
              if (call.arguments().length == 1
                  && call.arguments()[0] instanceof DescribeTableRequest request) {
                request.setVendCredentials(true);
              }
              return calls.call("ask about a table", new Cancellation(), () -> call.on(client));
            }));
  }

  /**
   * Returns a view for Lance's own threads. Lance handles an exception but does not clear it in
   * JNI, so the JVM would pass it to the application's handler of uncaught exceptions, which may
   * exit.
   */
  public static LanceNamespace forCallbacks(LanceNamespace client) {
    return view(
        call -> {
          try {
            return call.on(client);
          } catch (RuntimeException handled) {
            ThreadGroup usual = Thread.currentThread().getThreadGroup();
            Thread.currentThread()
                .setUncaughtExceptionHandler(
                    (thread, failure) -> {
                      if (!handled.equals(failure)) {
                        usual.uncaughtException(thread, failure);
                      }
                    });
            throw handled;
          }
        });
  }

  /**
   * Returns a view that gives a branch's URI as the table's location, so that Lance can renew the
   * branch's credentials.
   */
  public static LanceNamespace forBranch(LanceNamespace client, String uri) {
    return view(
        call -> {
          Object answer = call.on(client);
          return answer instanceof DescribeTableResponse table
              ? table.location(uri).tableUri(uri).managedVersioning(false)
              : answer;
        });
  }

  /** Returns the view for an application, which obeys the state of its connection. */
  public static LanceNamespace forApplication(
      LanceNamespace client, BooleanSupplier closed, BooleanSupplier readOnly) {
    return view(
        call -> {
          if (closed.getAsBoolean() || call.method().getName().equals("initialize")) {
            throw new IllegalStateException("This client is set up and closed with its connection");
          }
          if (readOnly.getAsBoolean() && !call.reads()) {
            throw new PermissionDeniedException("The connection is read-only");
          }
          return call.on(client);
        });
  }

  public static LanceNamespace view(Function<Call, @Nullable Object> handler) {
    return Reflection.newProxy(
        LanceNamespace.class,
        new AbstractInvocationHandler() {
          @Override
          protected @Nullable Object handleInvocation(
              Object proxy, Method method, @Nullable Object[] arguments) {
            return handler.apply(new Call(method, arguments));
          }
        });
  }
}
