import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.MetaStorePreEventListener;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.events.PreAlterTableEvent;
import org.apache.hadoop.hive.metastore.events.PreEventContext;

/** Makes a metastore refuse to rename a table, as Glue does. */
public class NoRenames extends MetaStorePreEventListener {
    public NoRenames(Configuration configuration) {
        super(configuration);
    }

    public void onEvent(PreEventContext event) throws InvalidOperationException {
        if (event instanceof PreAlterTableEvent) {
            Table before = ((PreAlterTableEvent) event).getOldTable();
            Table after = ((PreAlterTableEvent) event).getNewTable();
            if (!before.getTableName().equals(after.getTableName()) || !before.getDbName().equals(after.getDbName())) {
                throw new InvalidOperationException("Table rename is not supported");
            }
        }
    }
}
