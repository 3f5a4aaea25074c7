from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0024_cookies_that_never_came_back"),
    ]

    operations = [
        migrations.AddField(
            model_name="side",
            name="carried_keys",
            field=models.JSONField(default=list),
        ),
    ]
