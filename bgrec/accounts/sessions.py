"""Django's sessions in the database, with a column that says whose they are."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.db.models.functions import Now

from bgrec.accounts.models import Session
from bgrec.shared.prepared import Prepared

_DATA = Prepared(lambda key: Session.objects.filter(pk=key, expire_date__gt=Now()).values_list("session_data"))


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def load(self) -> dict[str, Any]:
        for (data,) in _DATA.rows(self.session_key) if str(self.session_key).isalnum() else []:
            return self.decode(data)
        self._session_key = None  # so that a key of the visitor's own making is never taken up
        return {}

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        row: Any = super().create_model_instance(data)
        row.user_id = data.get(SESSION_KEY)
        return row
