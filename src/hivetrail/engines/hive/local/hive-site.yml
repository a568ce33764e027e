# HiveServer2, its metastore and Tez in one JVM. @ stands for the server's folder.

fs.defaultFS: file:///
hadoop.tmp.dir: "@/scratch/hadoop"
hive.exec.scratchdir: "@/scratch/hive"
hive.exec.local.scratchdir: "@/scratch/local"
hive.downloaded.resources.dir: "@/scratch/resources/${hive.session.id}"
hive.user.install.directory: "@/scratch/install"
hive.metastore.warehouse.dir: "@/data/managed"
hive.metastore.warehouse.external.dir: "@/data/warehouse"

# Embedded Derby, which makes its schema on first use. The path is from the JVM's working folder,
# because a JDBC address cannot hold every character that a path can.
javax.jdo.option.ConnectionURL: jdbc:derby:;databaseName=../../data/metastore;create=true
datanucleus.schema.autoCreateAll: true
hive.metastore.schema.verification: false
hive.metastore.try.direct.sql: false
metastore.metastore.event.db.notification.api.auth: false

# The HTTP transport and the web interface would listen on every interface.
hive.server2.transport.mode: binary
hive.server2.thrift.bind.host: 127.0.0.1
hive.server2.webui.port: 0
hive.server2.authentication: CUSTOM
hive.server2.custom.authentication.class: LocalServer
hive.server2.enable.doAs: false

# Hive keeps per-task state for the whole JVM, so there is one session that runs one task at a time.
hive.execution.engine: tez
mapreduce.framework.name: local
hive.exec.submit.local.task.via.child: false
tez.local.mode: true
tez.local.mode.without.network: true
tez.runtime.optimize.local.fetch: true
tez.am.inline.task.execution.max-tasks: 1
tez.am.disable.client-version-check: true
hive.tez.container.size: 1024
# A query of a dozen joins passes the usual 120.
tez.counters.max: 2000
mapreduce.job.counters.max: 2000
hive.server2.tez.initialize.default.sessions: true
hive.server2.tez.default.queues: default
hive.server2.tez.sessions.per.default.queue: 1
tez.session.am.dag.submit.timeout.secs: -1

# Most queries are small, so waiting and copying would be most of their time.
hive.jar.path: "@/conf/empty.jar"
hive.rpc.query.plan: true
hive.stats.column.autogather: false
hive.tez.dag.status.check.interval: 20ms
tez.dag.recovery.enabled: false
tez.dag.status.pollinterval-ms: 10
tez.task.get-task.sleep.interval-ms.max: 5
tez.task.am.heartbeat.interval-ms.max: 10
tez.am.sleep.time.before.exit.millis: 0
tez.am.task.max.failed.attempts: 1
tez.runtime.io.sort.mb: 32
hive.query.reexecution.strategies: recompile_without_cbo,reexecute_lost_am,dagsubmit

# Services that one site has no use for.
hive.scheduled.queries.executor.enabled: false
hive.query.results.cache.enabled: false
hive.notification.event.poll.interval: 0s
hive.server2.materializedviews.registry.impl: DUMMY
hive.server2.logging.operation.enabled: false
hive.server2.max.start.attempts: 1
hive.server2.graceful.stop.timeout: 0s

# These avoid wrong results that Hive is known to give. Models also set them, for clusters.
hive.compute.query.using.stats: false
hive.vectorized.execution.ptf.enabled: false
hive.auto.convert.anti.join: false
hive.optimize.cte.materialize.threshold: -1

# Models would set these for each table that they write.
hive.merge.tezfiles: true
hive.parquet.write.int64.timestamp: true
hive.optimize.sort.dynamic.partition.threshold: -1

# Plain column names in Beeline.
hive.resultset.use.unique.column.names: false
