from django.urls import path

from campaigns.api.endpoints import endpoint
from sheets.offline import views

api = endpoint("characters/<int:id>/html/", get=views.get_sheet_file)

pages = [
    path("worker.js", views.worker, name="worker"),
    path("copies/", views.copies, name="copies"),
    path("copies/styles.css", views.copy_styles, name="copy_styles"),
    path("campaigns/<int:id>/copy/", views.campaign_copy, name="campaign_copy"),
    path("pages/<int:id>/copy/", views.page_copy, name="page_copy"),
]
