import json

from tests.wire import text


def answering(question, labels):
    """A judge that answers one question with the fields that `labels(request)` lists, and finds nothing in others."""

    def judge(request):
        asked = request.question
        return [asked.label(**fields) for fields in labels(request)] if asked.name == question else []

    return judge


def labels(*found):
    return text(json.dumps({"labels": list(found)}))


def codes(remarks):
    return [remark.code for remark in remarks]


def kinds(analysis, kind):
    return [finding for finding in analysis.findings if finding.kind == kind]


def line(match, number):
    return json.loads((match.path / "record.jsonl").read_text(encoding="utf-8").split("\n")[number - 1])
