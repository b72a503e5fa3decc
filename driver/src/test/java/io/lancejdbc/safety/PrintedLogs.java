package io.lancejdbc.safety;

import org.slf4j.ILoggerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.nop.NOPServiceProvider;

/** An SLF4J provider that prints every line of every logger, at any level. */
public final class PrintedLogs extends NOPServiceProvider {
  @Override
  public ILoggerFactory getLoggerFactory() {
    return Printer::new;
  }

  private static final class Printer extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1;

    Printer(String name) {
      this.name = name;
    }

    @Override
    protected void handleNormalizedLoggingCall(
        Level level, Marker marker, String pattern, Object[] arguments, Throwable failure) {
      String message = MessageFormatter.basicArrayFormat(pattern, arguments);
      System.out.println(level + " " + name + ": " + message);
      if (failure != null) {
        failure.printStackTrace(System.out);
      }
    }

    @Override
    protected String getFullyQualifiedCallerName() {
      return null;
    }

    @Override
    public boolean isTraceEnabled() {
      return true;
    }

    @Override
    public boolean isDebugEnabled() {
      return true;
    }

    @Override
    public boolean isInfoEnabled() {
      return true;
    }

    @Override
    public boolean isWarnEnabled() {
      return true;
    }

    @Override
    public boolean isErrorEnabled() {
      return true;
    }
  }
}
