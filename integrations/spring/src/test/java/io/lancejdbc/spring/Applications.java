package io.lancejdbc.spring;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.Banner;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.DefaultResourceLoader;

/** Starts Spring Boot applications. */
final class Applications {
  /** The failures for which a pool was about to drop a connection. */
  static final List<SQLException> EVICTIONS = new CopyOnWriteArrayList<>();

  private Applications() {}

  static ConfigurableApplicationContext start(
      Class<?> configuration, String url, String... properties) {
    return builder(configuration, url).properties(properties).run();
  }

  /** Starts one that has schema.sql and data.sql on its class path. */
  static ConfigurableApplicationContext startWithScripts(Class<?> configuration, String url) {
    URL[] scripts = {Applications.class.getResource("/scripts/")};
    ClassLoader loader = new URLClassLoader(scripts, Applications.class.getClassLoader());
    return builder(configuration, url).resourceLoader(new DefaultResourceLoader(loader)).run();
  }

  private static SpringApplicationBuilder builder(Class<?> configuration, String url) {
    return new SpringApplicationBuilder(configuration)
        .bannerMode(Banner.Mode.OFF)
        .properties("spring.datasource.url=" + url)
        .initializers(context -> context.getBeanFactory().addBeanPostProcessor(new Watcher()));
  }

  private static final class Watcher implements BeanPostProcessor, SQLExceptionOverride {
    @java.lang.Override
    public Object postProcessAfterInitialization(Object bean, String name) {
      if (bean instanceof HikariDataSource pool) {
        pool.setExceptionOverride(this);
      }
      return bean;
    }

    @java.lang.Override
    public SQLExceptionOverride.Override adjudicate(SQLException failure) {
      if (String.valueOf(failure.getSQLState()).matches("0A000|08.*")) {
        EVICTIONS.add(failure);
      }
      return SQLExceptionOverride.Override.CONTINUE_EVICT;
    }
  }
}
