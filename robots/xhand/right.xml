<mujoco model="xhand_right">
  <compiler angle="radian" />
  <worldbody>
    <body name="right_palm">
      <inertial pos="0.0522706 -0.0112835 0.003435" mass="0.530025" fullinertia="0.000346697 0.000480675 0.000677457 3.95158e-05 7.22849e-06 5.42372e-06" />
      <geom type="box" size="0.02028 0.02552 0.03292" pos="0.05812 0.00877 0.00464" quat="0.00814 0.70647 0.00422 -0.70768" />
      <geom type="box" size="0.02157 0.01954 0.02019" pos="0.01531 -0.00206 0.00663" quat="0.48349 0.5304 0.5085 -0.47576" />
      <geom type="capsule" size="0.01349" fromto="0.09729 -0.00093 0.00306 0.09037 -0.03949 0.00114" />
      <geom type="capsule" size="0.02286" fromto="0.07346 -0.03386 0.00476 0.03155 -0.02644 0.00445" />
      <body name="right_hand_thumb_bend_link" pos="0.0242469 0.0186562 -0.0024412" quat="0.5017946 -0.498199 -0.498199 0.5017946">
        <joint name="right_hand_thumb_bend_joint" axis="0 0 1" range="0 1.83" armature="0.00586667" />
        <inertial pos="0.0145291 -0.0009013 -0.0001279" mass="0.00985529" fullinertia="5.42984e-07 1.29131e-06 1.30458e-06 1.16974e-08 -3.74481e-08 1.54919e-09" />
        <body name="right_hand_thumb_rota_link1" pos="0.028599 0.0083177 0.00178" quat="0.9912395 0.1304995 0.002656 0.0201745">
          <joint name="right_hand_thumb_rota_joint1" axis="0 1 0" range="-1.05 1.57" armature="0.00586667" />
          <inertial pos="0.0279237 -0.0001276 -0.0002726" mass="0.153265" fullinertia="2.41654e-05 4.72109e-05 5.62289e-05 -6.63197e-06 1.94475e-07 -1.01932e-07" />
          <geom type="capsule" size="0.01541" fromto="0.04313 -0.00387 0.00153 0.00821 -0.00387 0.00105" />
          <geom type="capsule" size="0.01499" fromto="0.01309 0.00499 0.00105 0.04828 0.00499 0.00152" />
          <site name="right_thumb_knuckle" pos="0 4.19e-05 0" size="0.002" />
          <site name="right_thumb_bend" pos="0.042281 4.19e-05 0" size="0.002" />
          <body name="right_hand_thumb_rota_link2" pos="0.0553 0 0" quat="1 0 0 0">
            <joint name="right_hand_thumb_rota_joint2" axis="0 1 0" range="-0.175 1.83" armature="0.00213333" />
            <inertial pos="0.0224697 -0.0006913 0.0030223" mass="0.0374004" fullinertia="3.98189e-06 8.21765e-06 9.5386e-06 -4.94637e-07 1.48038e-07 -5.85387e-08" />
            <geom type="capsule" size="0.01297" fromto="0.00379 0.00484 0.00174 0.03115 0.00287 0.00302" />
            <geom type="capsule" size="0.01283" fromto="0.0042 -0.00498 0.00187 0.03832 -0.00069 0.00302" />
            <site name="right_thumb_tip" pos="0.0504025 0 0" size="0.002" />
          </body>
        </body>
      </body>
      <body name="right_hand_index_bend_link" pos="0.0836669 0.0223562 0.0001316" quat="0.5017946 -0.498199 -0.498199 0.5017946">
        <joint name="right_hand_index_bend_joint" axis="0 1 0" range="-0.175 0.175" armature="0.00213333" />
        <inertial pos="8.08e-05 0.0006759 0.0042085" mass="0.0677836" fullinertia="2.16567e-05 2.09689e-05 3.39594e-06 9.29178e-09 2.13453e-07 -6.68677e-07" />
        <body name="right_hand_index_rota_link1" pos="0 0 -0.0178" quat="1 0 0 0">
          <joint name="right_hand_index_joint1" axis="1 0 0" range="0 1.92" armature="0.00586667" />
          <inertial pos="-0.0001398 -0.0008005 -0.0356039" mass="0.0630216" fullinertia="2.05188e-05 1.92423e-05 4.15028e-06 7.80204e-09 4.29055e-07 2.47028e-07" />
          <geom type="capsule" size="0.00822" fromto="1e-05 -0.00602 -0.055 1e-05 -0.00835 -0.00607" />
          <geom type="capsule" size="0.00822" fromto="1e-05 0.00365 -0.05554 1e-05 0.00214 0.00082" />
          <site name="right_index_knuckle" pos="0.0001963 0 0" size="0.002" />
          <site name="right_index_bend" pos="0.0001963 0 -0.0393202" size="0.002" />
          <body name="right_hand_index_rota_link2" pos="0 0 -0.0558" quat="1 0 0 0">
            <joint name="right_hand_index_joint2" axis="1 0 0" range="0 1.92" armature="0.00213333" />
            <inertial pos="-0.0003386 1.94e-05 -0.0231329" mass="0.0179923" fullinertia="3.01812e-06 3.01986e-06 9.88549e-07 -4.92126e-10 9.09994e-08 5.999e-08" />
            <geom type="capsule" size="0.00848" fromto="-8e-05 -0.00241 -0.03443 -8e-05 -0.00284 -0.00065" />
            <geom type="capsule" size="0.00848" fromto="-8e-05 0.00177 -0.0316 -8e-05 0.0026 0.00026" />
            <site name="right_index_tip" pos="0 0 -0.0425" size="0.002" />
          </body>
        </body>
      </body>
      <body name="right_hand_mid_link1" pos="0.1019665 -0.0001438 0" quat="0.5017946 -0.498199 -0.498199 0.5017946">
        <joint name="right_hand_mid_joint1" axis="1 0 0" range="0 1.92" armature="0.00586667" />
        <inertial pos="-0.0001398 -0.0008005 -0.0356039" mass="0.0630216" fullinertia="2.05188e-05 1.92423e-05 4.15028e-06 7.80208e-09 4.29055e-07 2.47028e-07" />
        <geom type="capsule" size="0.00821" fromto="1e-05 -0.00615 -0.05484 1e-05 -0.00824 -0.00664" />
        <geom type="capsule" size="0.00821" fromto="1e-05 0.00365 -0.05565 1e-05 0.00242 0.0006" />
        <site name="right_middle_knuckle" pos="0.0001438 0 0" size="0.002" />
        <site name="right_middle_bend" pos="0.0001438 0 -0.0391629" size="0.002" />
        <body name="right_hand_mid_link2" pos="0 0 -0.0558" quat="1 0 0 0">
          <joint name="right_hand_mid_joint2" axis="1 0 0" range="0 1.92" armature="0.00213333" />
          <inertial pos="-0.0003386 1.94e-05 -0.0231329" mass="0.0179923" fullinertia="3.01812e-06 3.01986e-06 9.88549e-07 -4.92126e-10 9.09994e-08 5.999e-08" />
          <geom type="capsule" size="0.00848" fromto="-8e-05 -0.00234 -0.03453 -8e-05 -0.00279 -0.00025" />
          <geom type="capsule" size="0.00839" fromto="-1e-05 0.00185 -0.03184 1e-05 0.00276 0.00015" />
          <site name="right_middle_tip" pos="0 0 -0.042107" size="0.002" />
        </body>
      </body>
      <body name="right_hand_ring_link1" pos="0.0989665 -0.0201438 2.16e-05" quat="0.5017946 -0.498199 -0.498199 0.5017946">
        <joint name="right_hand_ring_joint1" axis="1 0 0" range="0 1.92" armature="0.00586667" />
        <inertial pos="-0.0001398 -0.0008005 -0.0356039" mass="0.0630216" fullinertia="2.05188e-05 1.92423e-05 4.15028e-06 7.80199e-09 4.29055e-07 2.47028e-07" />
        <geom type="capsule" size="0.00822" fromto="1e-05 -0.00577 -0.05569 1e-05 -0.00866 -0.00707" />
        <geom type="capsule" size="0.00822" fromto="1e-05 0.00369 -0.05579 1e-05 0.00175 0.00098" />
        <site name="right_ring_knuckle" pos="0.0001963 0 0" size="0.002" />
        <site name="right_ring_bend" pos="0.0001963 0 -0.0393202" size="0.002" />
        <body name="right_hand_ring_link2" pos="0 0 -0.0558" quat="1 0 0 0">
          <joint name="right_hand_ring_joint2" axis="1 0 0" range="0 1.92" armature="0.00213333" />
          <inertial pos="-0.0003386 1.94e-05 -0.0231329" mass="0.0179923" fullinertia="3.01812e-06 3.01986e-06 9.88548e-07 -4.9162e-10 9.09986e-08 5.9989e-08" />
          <geom type="capsule" size="0.00848" fromto="-8e-05 -0.00234 -0.03451 -8e-05 -0.00301 -0.00065" />
          <geom type="capsule" size="0.00848" fromto="-8e-05 0.00175 -0.03173 -8e-05 0.00266 0.00024" />
          <site name="right_ring_tip" pos="0 0 -0.0425" size="0.002" />
        </body>
      </body>
      <body name="right_hand_pinky_link1" pos="0.0959666 -0.0401438 4.31e-05" quat="0.5017946 -0.498199 -0.498199 0.5017946">
        <joint name="right_hand_pinky_joint1" axis="1 0 0" range="0 1.92" armature="0.00586667" />
        <inertial pos="-0.0001398 -0.0008005 -0.0356039" mass="0.0630216" fullinertia="2.05188e-05 1.92423e-05 4.15028e-06 7.80223e-09 4.29055e-07 2.47028e-07" />
        <geom type="capsule" size="0.00821" fromto="0 -0.0061 -0.05507 0 -0.00843 -0.00674" />
        <geom type="capsule" size="0.00821" fromto="0 0.00356 -0.05564 0 0.00215 0.00072" />
        <site name="right_little_knuckle" pos="0.0001963 0 0" size="0.002" />
        <site name="right_little_bend" pos="0.0001963 0 -0.0393202" size="0.002" />
        <body name="right_hand_pinky_link2" pos="0 0 -0.0558" quat="1 0 0 0">
          <joint name="right_hand_pinky_joint2" axis="1 0 0" range="0 1.92" armature="0.00213333" />
          <inertial pos="-0.0003386 1.94e-05 -0.0231329" mass="0.0179923" fullinertia="3.01812e-06 3.01986e-06 9.88549e-07 -4.92126e-10 9.09994e-08 5.999e-08" />
          <geom type="capsule" size="0.00848" fromto="-8e-05 0.0017 -0.03168 -8e-05 0.00265 6e-05" />
          <geom type="capsule" size="0.00848" fromto="-8e-05 -0.00239 -0.03446 -8e-05 -0.00295 -0.00051" />
          <site name="right_little_tip" pos="0 0 -0.0425" size="0.002" />
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="right_palm" body2="right_hand_thumb_rota_link1" />
    <exclude body1="right_palm" body2="right_hand_index_rota_link1" />
    <exclude body1="right_palm" body2="right_hand_mid_link1" />
    <exclude body1="right_palm" body2="right_hand_ring_link1" />
    <exclude body1="right_palm" body2="right_hand_pinky_link1" />
  </contact>
  <actuator>
    <position name="right_hand_thumb_bend_joint" joint="right_hand_thumb_bend_joint" kp="3.66667" kv="0.293333" ctrlrange="0 1.83" forcerange="-1.1 1.1" />
    <position name="right_hand_thumb_rota_joint1" joint="right_hand_thumb_rota_joint1" kp="3.66667" kv="0.293333" ctrlrange="-1.05 1.57" forcerange="-1.1 1.1" />
    <position name="right_hand_thumb_rota_joint2" joint="right_hand_thumb_rota_joint2" kp="1.33333" kv="0.106667" ctrlrange="-0.175 1.83" forcerange="-0.4 0.4" />
    <position name="right_hand_index_bend_joint" joint="right_hand_index_bend_joint" kp="1.33333" kv="0.106667" ctrlrange="-0.175 0.175" forcerange="-0.4 0.4" />
    <position name="right_hand_index_joint1" joint="right_hand_index_joint1" kp="3.66667" kv="0.293333" ctrlrange="0 1.92" forcerange="-1.1 1.1" />
    <position name="right_hand_index_joint2" joint="right_hand_index_joint2" kp="1.33333" kv="0.106667" ctrlrange="0 1.92" forcerange="-0.4 0.4" />
    <position name="right_hand_mid_joint1" joint="right_hand_mid_joint1" kp="3.66667" kv="0.293333" ctrlrange="0 1.92" forcerange="-1.1 1.1" />
    <position name="right_hand_mid_joint2" joint="right_hand_mid_joint2" kp="1.33333" kv="0.106667" ctrlrange="0 1.92" forcerange="-0.4 0.4" />
    <position name="right_hand_ring_joint1" joint="right_hand_ring_joint1" kp="3.66667" kv="0.293333" ctrlrange="0 1.92" forcerange="-1.1 1.1" />
    <position name="right_hand_ring_joint2" joint="right_hand_ring_joint2" kp="1.33333" kv="0.106667" ctrlrange="0 1.92" forcerange="-0.4 0.4" />
    <position name="right_hand_pinky_joint1" joint="right_hand_pinky_joint1" kp="3.66667" kv="0.293333" ctrlrange="0 1.92" forcerange="-1.1 1.1" />
    <position name="right_hand_pinky_joint2" joint="right_hand_pinky_joint2" kp="1.33333" kv="0.106667" ctrlrange="0 1.92" forcerange="-0.4 0.4" />
  </actuator>
</mujoco>
