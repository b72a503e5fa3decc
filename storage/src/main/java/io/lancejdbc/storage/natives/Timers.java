package io.lancejdbc.storage.natives;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Makes timers for time-outs, which are nearly always cancelled before they are due. */
public final class Timers {
  private Timers() {}

  /** Returns a timer whose thread ends when idle, so that it keeps no class loader alive. */
  public static ScheduledExecutorService named(String name) {
    var timer =
        new ScheduledThreadPoolExecutor(
            1, new ThreadFactoryBuilder().setNameFormat(name).setDaemon(true).build());
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(5, TimeUnit.SECONDS);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }
}
