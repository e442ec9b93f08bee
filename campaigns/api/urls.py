from campaigns.actions import seats, traits
from campaigns.api import accounts, campaigns, responses
from campaigns.api.endpoints import does, endpoint

urlpatterns = [
    *endpoint("accounts/", post=accounts.create_account),
    *endpoint("login/", post=accounts.log_in),
    *endpoint("account/", get=accounts.get_account),
    *endpoint("account/password/", post=accounts.set_password),
    *endpoint("account/delete/", post=accounts.delete_account),
    *endpoint(
        "account/device-link/", post=accounts.make_device_link, delete=accounts.void_device_link
    ),
    *endpoint("device-links/<slug:code>/", post=accounts.use_device_link),
    *endpoint(
        "tokens/",
        get=accounts.list_tokens,
        post=accounts.create_token,
        delete=accounts.revoke_all_tokens,
    ),
    *endpoint("tokens/<int:id>/", delete=accounts.revoke_token),
    *endpoint("invites/<slug:code>/", post=accounts.join),
    *endpoint("campaigns/<int:id>/delete/", post=campaigns.delete_campaign),
    *endpoint("campaigns/<int:id>/restore/", post=campaigns.restore_campaign),
    *endpoint("campaigns/<int:id>/invite/", post=does(seats.renew_invite, responses.new_link)),
    *endpoint(
        "campaigns/<int:id>/table-screen/",
        post=does(seats.open_table_screen, responses.new_link),
        delete=seats.close_table_screen,
    ),
    *endpoint("campaigns/<int:id>/members/", get=campaigns.list_members),
    *endpoint("campaigns/<int:id>/claims/", get=campaigns.list_claims),
    *endpoint(
        "campaigns/<int:id>/traits/", post=does(traits.add_trait, responses.created, status=201)
    ),
    *endpoint("campaigns/<int:id>/events/", get=campaigns.list_events),
    *endpoint("campaigns/<int:id>/events/<int:seq>/", get=campaigns.get_event),
    *endpoint("members/<int:id>/", patch=seats.rename_member, delete=seats.remove_member),
    *endpoint("members/<int:id>/role/", post=seats.set_role),
    *endpoint("members/<int:id>/shut-out/", post=seats.shut_out_member),
    *endpoint("claims/<int:id>/", post=seats.answer_claim),
    *endpoint("traits/<int:id>/", patch=traits.rename_trait, delete=traits.remove_trait),
]
