from ..shapes import AuditReport, Progress
from .history import History
from .log import Log

def audit(
    log: Log,
    head: str | None = None,
    progress: Progress | None = None,
    keep_snapshots: bool = False,
) -> AuditReport: ...
def audit_after(log: Log, trusted: int) -> History: ...
