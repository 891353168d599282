from rest_framework import serializers

from bgrec.api.operations import Endpoint, operation
from bgrec.api.shapes import Row


class AccountSerializer(serializers.Serializer):
    username = serializers.CharField()
    is_expert = serializers.BooleanField()


class Account(Endpoint):
    @operation(AccountSerializer)
    def get(self) -> Row:
        """See whom your token stands for."""
        return {"username": self.member.username, "is_expert": hasattr(self.member, "expert")}
