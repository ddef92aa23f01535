<mujoco model="xhand_left">
  <compiler angle="radian" />
  <worldbody>
    <body name="left_palm">
      <inertial pos="0.0522709 0.0113522 0.0033923" mass="0.529961" fullinertia="0.000347048 0.000480653 0.000677816 -4.0621e-05 6.94015e-06 -5.36933e-06" />
      <geom type="box" size="0.0153799998 0.0198599994 0.0260499995" pos="0.08089 -0.00391 0.00198" quat="0.49294 0.62646 0.36713 -0.47935" />
      <geom type="box" size="0.0218499992 0.0179900005 0.0275100004" pos="0.02289 0.00418 0.00676" quat="0.09369 0.71394 -0.07148 -0.69022" />
      <geom type="capsule" size="0.02339" fromto="0.07984 0.03243 0.00445 0.03207 0.02599 0.00448" />
      <geom type="capsule" size="0.02446" fromto="0.07222 -0.01589 0.00512 0.03543 -0.01361 0.00494" />
      <body name="left_hand_thumb_bend_link" pos="0.0242496 -0.0186318 -0.0025055" quat="0.5015882 0.4984067 -0.4984067 -0.5015882">
        <joint name="left_hand_thumb_bend_joint" axis="0 0 -1" range="0 1.83" armature="0.00146667" />
        <inertial pos="0.0145291 0.0009013 -0.0001279" mass="0.00985534" fullinertia="5.42988e-07 1.29131e-06 1.30459e-06 -1.1697e-08 -3.74492e-08 -1.5497e-09" />
        <body name="left_hand_thumb_rota_link1" pos="0.028599 -0.0083177 0.00178" quat="0.9912395 -0.1304995 0.002656 -0.0201745">
          <joint name="left_hand_thumb_rota_joint1" axis="0 1 0" range="-1.05 1.57" armature="0.00146667" />
          <inertial pos="0.0279279 0.000121 -0.0002775" mass="0.153197" fullinertia="2.41524e-05 4.71912e-05 5.62123e-05 6.62856e-06 1.88729e-07 1.1395e-07" />
          <geom type="capsule" size="0.01486" fromto="0.01338 -0.00537 0.00144 0.04748 -0.00654 0.00167" />
          <geom type="capsule" size="0.0147" fromto="0.00664 0.00585 0.00096 0.04086 0.00681 0.00181" />
          <site name="left_thumb_knuckle" pos="0 0.0002175 0" size="0.002" />
          <site name="left_thumb_bend" pos="0.0422809 0.0002175 0" size="0.002" />
          <body name="left_hand_thumb_rota_link2" pos="0.0553 0 0" quat="1 0 0 0">
            <joint name="left_hand_thumb_rota_joint2" axis="0 1 0" range="-0.17 1.83" armature="0.000533333" />
            <inertial pos="0.022453 0.0006906 0.0031428" mass="0.037401" fullinertia="3.98061e-06 8.21788e-06 9.54042e-06 4.94847e-07 1.1827e-07 6.13556e-08" />
            <geom type="capsule" size="0.0123" fromto="0.0035 -0.00713 0.0018 0.03892 -0.00094 0.00324" />
            <geom type="capsule" size="0.013" fromto="0.00469 0.00621 0.00186 0.03483 0.00132 0.00307" />
            <site name="left_thumb_tip" pos="0.0504017 0 0" size="0.002" />
          </body>
        </body>
      </body>
      <body name="left_hand_index_bend_link" pos="0.0836675 -0.0223318 0.0001164" quat="0.5015882 0.4984067 -0.4984067 -0.5015882">
        <joint name="left_hand_index_bend_joint" axis="0 1 0" range="-0.175 0.175" armature="0.000533333" />
        <inertial pos="-0.0001345 -0.0006759 0.0042085" mass="0.0677836" fullinertia="2.16567e-05 2.09682e-05 3.39516e-06 1.1752e-08 -8.9074e-08 6.68677e-07" />
        <body name="left_hand_index_rota_link1" pos="0 0 -0.0178" quat="1 0 0 0">
          <joint name="left_hand_index_joint1" axis="-1 0 0" range="0 1.92" armature="0.00146667" />
          <inertial pos="0.0001398 0.0008005 -0.0356039" mass="0.0630216" fullinertia="2.05188e-05 1.92423e-05 4.15028e-06 7.80218e-09 -4.29055e-07 -2.47028e-07" />
          <geom type="capsule" size="0.00855" fromto="-0.00012 0.00523 -0.05505 8e-05 0.00886 -0.01109" />
          <geom type="capsule" size="0.0095" fromto="3e-05 -0.00229 -0.05468 0.0001 -0.00119 -0.00071" />
          <site name="left_index_knuckle" pos="0.0001682 0 0" size="0.002" />
          <site name="left_index_bend" pos="0.0001682 0 -0.0393201" size="0.002" />
          <body name="left_hand_index_rota_link2" pos="0 0 -0.0558" quat="1 0 0 0">
            <joint name="left_hand_index_joint2" axis="-1 0 0" range="0 1.92" armature="0.000533333" />
            <inertial pos="0.0003386 -1.94e-05 -0.0231329" mass="0.0179923" fullinertia="3.01812e-06 3.01986e-06 9.88549e-07 -4.92126e-10 -9.09994e-08 -5.999e-08" />
            <geom type="capsule" size="0.01032" fromto="0 0.00068 -0.03189 0 -0.00045 -0.00113" />
            <site name="left_index_tip" pos="0 0 -0.0425" size="0.002" />
          </body>
        </body>
      </body>
      <body name="left_hand_mid_link1" pos="0.1019671 0.0001682 0" quat="0.5015882 0.4984067 -0.4984067 -0.5015882">
        <joint name="left_hand_mid_joint1" axis="-1 0 0" range="0 1.92" armature="0.00146667" />
        <inertial pos="0.0001398 0.0008005 -0.0356039" mass="0.0630216" fullinertia="2.05188e-05 1.92423e-05 4.15028e-06 7.80206e-09 -4.29055e-07 -2.47028e-07" />
        <geom type="capsule" size="0.00864" fromto="-0.00012 0.00459 -0.05637 1e-05 0.00897 -0.01214" />
        <geom type="capsule" size="0.00938" fromto="-8e-05 -0.00255 -0.05423 -8e-05 -0.00107 -0.00062" />
        <site name="left_middle_knuckle" pos="0.0001682 0 0" size="0.002" />
        <site name="left_middle_bend" pos="0.0001682 0 -0.0393201" size="0.002" />
        <body name="left_hand_mid_link2" pos="0 0 -0.0558" quat="1 0 0 0">
          <joint name="left_hand_mid_joint2" axis="-1 0 0" range="0 1.92" armature="0.000533333" />
          <inertial pos="0.0003386 -1.94e-05 -0.0231329" mass="0.0179923" fullinertia="3.01812e-06 3.01986e-06 9.88548e-07 -4.9183e-10 -9.09987e-08 -5.99889e-08" />
          <geom type="capsule" size="0.01037" fromto="0 0.0007 -0.03186 -4e-05 -0.00033 -0.00123" />
          <site name="left_middle_tip" pos="0 0 -0.0425" size="0.002" />
        </body>
      </body>
      <body name="left_hand_ring_link1" pos="0.0989672 0.0201682 1.91e-05" quat="0.5015882 0.4984067 -0.4984067 -0.5015882">
        <joint name="left_hand_ring_joint1" axis="-1 0 0" range="0 1.92" armature="0.00146667" />
        <inertial pos="0.0001398 0.0008005 -0.0356039" mass="0.0630216" fullinertia="2.05188e-05 1.92423e-05 4.15028e-06 7.80204e-09 -4.29055e-07 -2.47029e-07" />
        <geom type="capsule" size="0.00848" fromto="6e-05 0.00621 -0.05291 3e-05 0.00828 -0.00877" />
        <geom type="capsule" size="0.00953" fromto="-0.00022 -0.00111 -0.05584 -0.0001 -0.00236 -0.00114" />
        <site name="left_ring_knuckle" pos="0.0001682 0 0" size="0.002" />
        <site name="left_ring_bend" pos="0.0001682 0 -0.0393201" size="0.002" />
        <body name="left_hand_ring_link2" pos="0 0 -0.0558" quat="1 0 0 0">
          <joint name="left_hand_ring_joint2" axis="-1 0 0" range="0 1.92" armature="0.000533333" />
          <inertial pos="0.0003386 -1.94e-05 -0.0231329" mass="0.0179923" fullinertia="3.01812e-06 3.01986e-06 9.88549e-07 -4.9213e-10 -9.09994e-08 -5.999e-08" />
          <geom type="capsule" size="0.01033" fromto="-1e-05 0.00076 -0.032 -2e-05 -0.00048 -0.00118" />
          <site name="left_ring_tip" pos="0 0 -0.0425" size="0.002" />
        </body>
      </body>
      <body name="left_hand_pinky_link1" pos="0.0959673 0.0401682 3.82e-05" quat="0.5015882 0.4984067 -0.4984067 -0.5015882">
        <joint name="left_hand_pinky_joint1" axis="-1 0 0" range="0 1.92" armature="0.00146667" />
        <inertial pos="0.0001398 0.0008005 -0.0356039" mass="0.0630216" fullinertia="2.05188e-05 1.92423e-05 4.15028e-06 7.80213e-09 -4.29055e-07 -2.47029e-07" />
        <geom type="capsule" size="0.00859" fromto="-0.00015 0.0048 -0.05602 0.00014 0.00887 -0.01189" />
        <geom type="capsule" size="0.00943" fromto="-0.0001 -0.00237 -0.05421 -0.0001 -0.00104 -0.00064" />
        <site name="left_little_knuckle" pos="0.0001682 0 0" size="0.002" />
        <site name="left_little_bend" pos="0.0001682 0 -0.0393201" size="0.002" />
        <body name="left_hand_pinky_link2" pos="0 0 -0.0558" quat="1 0 0 0">
          <joint name="left_hand_pinky_joint2" axis="-1 0 0" range="0 1.92" armature="0.000533333" />
          <inertial pos="0.0003386 -1.94e-05 -0.0231329" mass="0.0179923" fullinertia="3.01812e-06 3.01986e-06 9.88548e-07 -4.91751e-10 -9.09986e-08 -5.99888e-08" />
          <geom type="capsule" size="0.01037" fromto="-2e-05 0.00072 -0.03182 -4e-05 -0.00031 -0.00119" />
          <site name="left_little_tip" pos="0 0 -0.0425" size="0.002" />
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="left_palm" body2="left_hand_thumb_rota_link1" />
    <exclude body1="left_palm" body2="left_hand_index_rota_link1" />
    <exclude body1="left_palm" body2="left_hand_mid_link1" />
    <exclude body1="left_palm" body2="left_hand_ring_link1" />
    <exclude body1="left_palm" body2="left_hand_pinky_link1" />
    <exclude body1="left_hand_ring_link1" body2="left_hand_pinky_link2" />
  </contact>
  <actuator>
    <position name="left_hand_thumb_bend_joint" joint="left_hand_thumb_bend_joint" kp="3.66667" kv="0.146667" ctrlrange="0 1.83" forcerange="-1.1 1.1" />
    <position name="left_hand_thumb_rota_joint1" joint="left_hand_thumb_rota_joint1" kp="3.66667" kv="0.146667" ctrlrange="-1.05 1.57" forcerange="-1.1 1.1" />
    <position name="left_hand_thumb_rota_joint2" joint="left_hand_thumb_rota_joint2" kp="1.33333" kv="0.0533333" ctrlrange="-0.17 1.83" forcerange="-0.4 0.4" />
    <position name="left_hand_index_bend_joint" joint="left_hand_index_bend_joint" kp="1.33333" kv="0.0533333" ctrlrange="-0.175 0.175" forcerange="-0.4 0.4" />
    <position name="left_hand_index_joint1" joint="left_hand_index_joint1" kp="3.66667" kv="0.146667" ctrlrange="0 1.92" forcerange="-1.1 1.1" />
    <position name="left_hand_index_joint2" joint="left_hand_index_joint2" kp="1.33333" kv="0.0533333" ctrlrange="0 1.92" forcerange="-0.4 0.4" />
    <position name="left_hand_mid_joint1" joint="left_hand_mid_joint1" kp="3.66667" kv="0.146667" ctrlrange="0 1.92" forcerange="-1.1 1.1" />
    <position name="left_hand_mid_joint2" joint="left_hand_mid_joint2" kp="1.33333" kv="0.0533333" ctrlrange="0 1.92" forcerange="-0.4 0.4" />
    <position name="left_hand_ring_joint1" joint="left_hand_ring_joint1" kp="3.66667" kv="0.146667" ctrlrange="0 1.92" forcerange="-1.1 1.1" />
    <position name="left_hand_ring_joint2" joint="left_hand_ring_joint2" kp="1.33333" kv="0.0533333" ctrlrange="0 1.92" forcerange="-0.4 0.4" />
    <position name="left_hand_pinky_joint1" joint="left_hand_pinky_joint1" kp="3.66667" kv="0.146667" ctrlrange="0 1.92" forcerange="-1.1 1.1" />
    <position name="left_hand_pinky_joint2" joint="left_hand_pinky_joint2" kp="1.33333" kv="0.0533333" ctrlrange="0 1.92" forcerange="-0.4 0.4" />
  </actuator>
</mujoco>
