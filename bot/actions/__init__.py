"""One function per thing a person does: who may, which rule, what to record."""
