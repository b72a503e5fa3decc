package io.lancejdbc.spring;

import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/** Sets up an application whose {@code spring.datasource.url} is one of Lance's. */
public final class LanceInitializer
    implements ApplicationContextInitializer<ConfigurableApplicationContext> {
  @Override
  public void initialize(ConfigurableApplicationContext context) {
    // This runs after tests have added their properties, and before any condition reads one.
    BeanDefinitionRegistryPostProcessor setUp = registry -> setUp(context, registry);
    context.addBeanFactoryPostProcessor(setUp);
  }

  private static void setUp(ConfigurableApplicationContext context, BeanDefinitionRegistry beans) {
    Settings settings = new Settings(context);
    if (!settings.namesLance()) {
      return;
    }
    settings.useTestCatalog();
    settings.addDefaults();
    context.getBeanFactory().addBeanPostProcessor(new LockFailures());
    if (settings.namesMemory()) {
      beans.registerBeanDefinition(
          "lanceMemoryCatalog",
          new RootBeanDefinition(MemoryCatalog.class, () -> new MemoryCatalog(settings)));
    }
  }
}
