from django.urls import path

from recommendations.nights import hosts, joining, views

urlpatterns = [
    path("nights/", hosts.nights, name="nights"),
    path("nights/<int:pk>/", views.night, name="night"),
    path("nights/<int:pk>/thumbs/", views.thumbs, name="night_thumbs"),
    path("nights/<int:pk>/thumbs/<int:game_id>/", views.thumb, name="night_thumb"),
    path("nights/<int:pk>/leave/", joining.leave, name="leave_night"),
    path("nights/<int:pk>/settings/", hosts.settings, name="night_settings"),
    path("nights/<int:pk>/choice/", hosts.choose, name="night_choice"),
    path("nights/<int:pk>/draw/", hosts.draw_again, name="night_draw"),
    path("nights/<int:pk>/players/<int:player_id>/remove/", hosts.remove, name="remove_player"),
    path("nights/<int:pk>/end/", hosts.end, name="end_night"),
    path("join/<slug:token>/", joining.invitation, name="night_invitation"),
]
