# The JCA provider of hostside/java/.
#   make java         builds build/java/hbsm4.jar, with its native library inside
#   make java-test    its tests, which `make test` runs too
#   make java-speed   JMH on an idle machine, beside Bouncy Castle; then results/java.md

JAVA_OUT := $(BUILD)/java
JAVA_RESOURCES := $(JAVA_OUT)/resources/hbsm4
JNI_SRCS := $(wildcard hostside/java/src/main/c/*.c)
# These ask Java, so only recipes may use them.
java_property = $(shell java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *$(1) = //p')
jni_flags = -isystem '$(call java_property,java.home)/include' \
            -isystem '$(call java_property,java.home)/include/linux'
maven = mvn --quiet --batch-mode --file hostside/java/pom.xml -Drevision=$(HBS_VERSION)

.PHONY: java java-test java-speed java-tables java-check
java: $(JAVA_OUT)/native.stamp
	$(maven) '-Dout=$(abspath $(JAVA_OUT))' -Dmaven.test.skip=true package

# -Xcheck:jni only warns, and Maven keeps what a JVM itself prints in a file of its own.
java-test: $(JAVA_OUT)/native.stamp | setup
	rm -rf $(JAVA_OUT)/surefire-reports $(JAVA_OUT)/state
	$(maven) '-Dout=$(abspath $(JAVA_OUT))' package
	! grep -rE 'WARNING|FATAL' $(JAVA_OUT)/surefire-reports --include='*.dump*'

$(JAVA_OUT)/native.stamp: $(LISTED_SOURCES) $(shell find hbs -name '*.h') \
                          $(wildcard hostside/native/*) $(wildcard hostside/java/src/main/c/*) \
                          $(wildcard hostside/hbsm4/variants/*.py) tools/sets.py crypto_sign \
                          mk/java.mk | setup-java
	@mkdir -p $(JAVA_RESOURCES)/Linux-$(call java_property,os.arch)
	PYTHONPATH=hostside $(PYTHON) -m tools.sets > $(JAVA_RESOURCES)/sets.tsv
	$(MAKE) --silent native NATIVE_OUT=$(JAVA_RESOURCES)/Linux-$(call java_property,os.arch)/libhbsm4.so \
	    NATIVE_CFLAGS="-O3 -Werror -s -fvisibility=hidden $(jni_flags) $(JNI_SRCS)"
	@touch $@

JMH_OUT := $(BUILD)/jmh
java-speed: $(JAVA_OUT)/native.stamp | setup-bench
	@mkdir -p $(JMH_OUT) && cp -R $(JAVA_OUT)/resources $(JMH_OUT)/
	$(maven) '-Dout=$(abspath $(JMH_OUT))' --activate-profiles jmh test-compile
	XDG_STATE_HOME=$(abspath $(JMH_OUT))/state java -Dhbsm4.rivals=$(JMH_OUT)/rivals \
	    -cp '$(JMH_OUT)/classes:$(JMH_OUT)/test-classes:$(JMH_OUT)/dependency/*' \
	    org.openjdk.jmh.Main -foe true -rf json -rff $(JMH_OUT)/jmh.json $(JMH_FLAGS)
	$(VENV)/bin/python -m tools.java record $(JMH_OUT)/jmh.json

java-tables: | setup-bench
	$(VENV)/bin/python -m tools.java write

java-check: | setup
	$(VENV)/bin/python -m tools.java check

tables: java-tables
generated-checks: java-check
